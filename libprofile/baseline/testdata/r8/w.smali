.class public Lw;
.super Ljava/lang/Object;
.implements Li;

.method public synthetic a()V
    .registers 4
    return-void
.end method

.method public b()V
    .registers 4
    return-void
.end method
