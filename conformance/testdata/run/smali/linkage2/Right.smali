.class public abstract interface Lother/Right;
.super Ljava/lang/Object;

.method public side()Ljava/lang/String;
    .registers 2
    const-string v0, "Right"
    return-object v0
.end method
