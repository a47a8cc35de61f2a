.class public LMain;
.super Ljava/lang/Object;

.field public static listener:Lw;

.method public static a()V
    .registers 4
    .line 1
    invoke-static {}, Lh;->api()V
    .line 2
    invoke-static {}, Lh;->outline()V
    invoke-static {}, Lh;->fail()V
    return-void
.end method

.method public static b()V
    .registers 4
    .line 1
    new-instance v0, Lm;
    const/4 v1, 0
    invoke-direct {v0, v1}, Lm;-><init>(I)V
    .line 2
    new-instance v0, Lm;
    const/4 v1, 1
    invoke-direct {v0, v1}, Lm;-><init>(I)V
    return-void
.end method

.method public static c()V
    .registers 4
    .line 1
    new-instance v0, Ll;
    const/4 v1, 0
    invoke-direct {v0, v1}, Ll;-><init>(I)V
    return-void
.end method

.method public static d()V
    .registers 4
    .line 1
    new-instance v0, Ll;
    const/4 v1, 1
    invoke-direct {v0, v1}, Ll;-><init>(I)V
    return-void
.end method

.method public static e()V
    .registers 4
    .line 1
    new-instance v0, Ls;
    const/4 v1, 0
    invoke-direct {v0, v1}, Ls;-><init>(I)V
    .line 2
    new-instance v0, Ls;
    const/4 v1, 1
    invoke-direct {v0, v1}, Ls;-><init>(I)V
    .line 3
    new-instance v0, Ls;
    const/4 v1, 2
    invoke-direct {v0, v1, v1}, Ls;-><init>(II)V
    return-void
.end method

.method public static f()V
    .registers 4
    sget-object v0, Lh;->unsafe:Ljava/lang/Object;
    return-void
.end method

.method public static g()V
    .registers 4
    .line 1
    new-instance v0, Lu;
    const/4 v1, 0
    invoke-direct {v0, v1}, Lu;-><init>(I)V
    return-void
.end method
