.class public abstract interface Lother/Left;
.super Ljava/lang/Object;

.method public side()Ljava/lang/String;
    .registers 2
    const-string v0, "Left"
    return-object v0
.end method

.method public abstract unwritten()V
.end method
